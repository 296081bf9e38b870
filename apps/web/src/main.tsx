import { render } from 'preact';
import { App } from './app.js';
import { refreshAccounts } from './state/accounts.js';
import './styles/base.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/board.css';
import './styles/game.css';
import './styles/data.css';

render(<App />, document.body);
refreshAccounts();
