import * as ai from "ai";
import { testWithSdk } from "./sdk_suite.ts";

testWithSdk("AI SDK 7", ai);
