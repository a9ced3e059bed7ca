import * as ai from "ai-v6";
import { testWithSdk } from "./sdk_suite.ts";

testWithSdk("AI SDK 6", ai);
