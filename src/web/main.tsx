import { render } from 'preact';
import { App } from './app.js';
import './style/page.css';
import './style/table.css';
import './style/panels.css';

document.body.replaceChildren();
render(<App />, document.body);
