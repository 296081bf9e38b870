import type { VNode } from 'preact';
import { isSoundOn, wakeAudio } from './sounds.js';

export function SoundSwitch(): VNode {
  const isOn = isSoundOn.value;
  function toggle(): void {
    isSoundOn.value = !isOn;
    wakeAudio();
  }

  return (
    <button
      class="sound-switch"
      aria-label="Sound"
      aria-pressed={isOn}
      title={isOn ? 'Sound is on' : 'Sound is off'}
      onClick={toggle}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M3 9.5v5h3.5L11 19V5L6.5 9.5z" fill="currentColor" />
        <path d={isOn ? 'M15 9a4.5 4.5 0 0 1 0 6M18 6a9 9 0 0 1 0 12' : 'M15.5 9l6 6M21.5 9l-6 6'} />
      </svg>
    </button>
  );
}
