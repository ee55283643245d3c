import { render } from "preact";
import { App } from "./app/App";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/frame.css";

render(<App />, document.getElementById("app") ?? document.body);
