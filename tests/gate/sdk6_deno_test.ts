import * as ai from "ai-v6";
import { testApprovals } from "./approval_suite.ts";
import { testRejections } from "./rejection_suite.ts";

testApprovals(6, ai);
testRejections(6, ai);
