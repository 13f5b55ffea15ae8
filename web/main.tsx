import { render } from "preact";
import "./common/theme.css";
import "./common/controls.css";
import { App } from "./shell/app.js";

render(<App />, document.body);
