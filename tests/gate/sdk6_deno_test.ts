import * as ai from "ai-v6";
import { testApprovals } from "./approval_suite.ts";

testApprovals(6, ai);
