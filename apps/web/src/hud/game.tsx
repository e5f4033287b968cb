import type { Game, Send } from "../state.ts";
import "./game.css";
import { HoldButton, type HoldKey } from "./touch.tsx";
import { keepFocusOnWorld } from "./widgets.tsx";

export function GamePanel({ game: { lines, buttons }, send }: { game: Game; send: Send }) {
  if (lines.length + buttons.length === 0) return null;
  return (
    <section class="game glass" aria-label="The game" onMouseDown={keepFocusOnWorld}>
      {lines.map(({ text, share }, index) =>
        share === undefined ? (
          <p key={index}>{text}</p>
        ) : (
          <label key={index}>
            {text}
            <progress value={share} />
          </label>
        ),
      )}
      {buttons.map((label, index) => (
        <button key={`button ${index}`} type="button" onClick={() => send({ action: "button", label })}>
          {label}
        </button>
      ))}
    </section>
  );
}

/** Under the right thumb, with the first nearest. */
export function ActionButtons({ game, holdKey }: { game: Game; holdKey: HoldKey }) {
  return (
    <div class={game.leads ? "game-actions" : "game-actions beside"}>
      {game.actions.map(({ code, label }) => (
        <HoldButton key={code} label={label} code={code} holdKey={holdKey}>
          {label}
        </HoldButton>
      ))}
    </div>
  );
}
