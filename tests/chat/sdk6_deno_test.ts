import * as sdk from "ai-v6";
import { turnSuite } from "./suite.ts";

turnSuite(sdk, 6);
