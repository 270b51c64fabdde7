import { render } from 'preact';
import { App } from './app.js';
import { ignoreStrayPresses } from './common/keys.js';
import './style/page.css';
import './style/room.css';
import './style/felt.css';
import './style/seat.css';
import './style/controls.css';
import './style/panels.css';

ignoreStrayPresses();
document.body.replaceChildren();
render(<App />, document.body);
