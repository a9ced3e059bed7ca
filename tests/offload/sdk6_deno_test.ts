import * as ai from "ai-v6";
import { testOffloading } from "./suite.ts";

testOffloading("AI SDK 6", ai);
