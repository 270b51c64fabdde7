// These come first, so that a screen's own styles can override them.
import './style/page.css';
import './style/room.css';
import './style/felt.css';
import './style/seat.css';
import './style/controls.css';
import './style/panels.css';
import './style/tables.css';
import { render } from 'preact';
import { App } from './app.js';
import { watchPresses } from './common/presses.js';
import { guardUnkept } from './common/storage.js';

watchPresses();
guardUnkept();
document.body.replaceChildren();
render(<App />, document.body);
