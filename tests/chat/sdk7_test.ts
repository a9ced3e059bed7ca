import * as sdk from "ai";
import { turnSuite } from "./suite.ts";

turnSuite(sdk, 7);
