// The shared styles come first, so that a view's own can override them.
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/frame.css";
import { render } from "preact";
import { App } from "./app/App";

render(<App />, document.getElementById("app") ?? document.body);
