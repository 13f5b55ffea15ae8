import { render } from "preact";
import "./common/theme.css";
import "./common/controls.css";
import { App, normaliseAddress } from "./shell/app.js";

// This comes before any view listens to the address.
addEventListener("hashchange", normaliseAddress);
normaliseAddress();
render(<App />, document.body);
