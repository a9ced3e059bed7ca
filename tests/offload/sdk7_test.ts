import * as ai from "ai";
import { testOffloading } from "./suite.ts";

testOffloading("AI SDK 7", ai);
