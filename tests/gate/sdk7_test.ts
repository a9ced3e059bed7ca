import * as ai from "ai";
import { testApprovals } from "./approval_suite.ts";
import { testRejections } from "./rejection_suite.ts";

testApprovals(7, ai);
testRejections(7, ai);
