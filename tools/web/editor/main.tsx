import { render } from "preact";

import { guardPresses } from "../shared/press-guard.js";
import { App } from "./shell/app.js";

guardPresses();
render(<App />, document.body);
