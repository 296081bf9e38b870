import { render } from 'preact';
import { App } from './app.js';
import { takeAnswer } from './state/sign-in.js';
import { trySpares } from './state/tokens.js';
import './styles/base.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/board.css';
import './styles/game.css';
import './styles/data.css';
import './styles/cards.css';
import './styles/tournaments.css';

takeAnswer();
render(<App />, document.body);
// If the server is away, they are tried again before they are needed.
trySpares().catch(() => undefined);
