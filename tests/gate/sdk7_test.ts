import * as ai from "ai";
import { testApprovals } from "./approval_suite.ts";

testApprovals(7, ai);
