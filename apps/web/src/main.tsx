import { render } from 'preact';
import { App } from './app.js';
import { signOutWhenIdle } from './state/idle.js';
import { takeLink } from './state/links.js';
import { trySpares } from './state/session.js';
import { dropAttemptElsewhere, takeAnswer } from './state/sign-in.js';
import { catchUpOnWaking } from './state/waking.js';
import { keepDoubleClicksInPlace } from './ui/double-clicks.js';
import './styles/base.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/board.css';
import './styles/game.css';
import './styles/play.css';
import './styles/seats.css';
import './styles/headline.css';
import './styles/analysis.css';
import './styles/data.css';
import './styles/cards.css';
import './styles/tournaments.css';
import './styles/organiser.css';

takeAnswer();
for (const onArrival of [takeLink, dropAttemptElsewhere]) {
  onArrival();
  addEventListener('hashchange', onArrival);
}
catchUpOnWaking();
signOutWhenIdle();
keepDoubleClicksInPlace();
render(<App />, document.body);
// If the server is away, they are tried again before they are needed.
trySpares().catch(() => undefined);
