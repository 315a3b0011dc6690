import { render } from "preact";

import { guardPresses } from "../shared/press-guard.js";
import { takeTokenFromAddress } from "./play/tokens.js";
import { App } from "./ui/app.js";

guardPresses();
takeTokenFromAddress();
addEventListener("hashchange", () => takeTokenFromAddress() && location.reload());
render(<App />, document.body);
