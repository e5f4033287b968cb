import { FolderOpen } from "lucide";
import { touchOnly } from "../input.ts";
import { hasPicture, type Row, type Send, type State } from "../state.ts";
import { Sheet } from "./dialog.tsx";
import { ActionButtons, GamePanel } from "./game.tsx";
import { Help } from "./help.tsx";
import { HourControls } from "./hour.tsx";
import "./hud.css";
import { Icon, iconOf } from "./icon.tsx";
import { openPanelOf, Panels } from "./panels.tsx";
import { LoadingScreen, ProblemScreen, Steps } from "./screens.tsx";
import { Table } from "./table.tsx";
import { Tools } from "./tools.tsx";
import { MoveStick, UpAndDown, type HoldKey } from "./touch.tsx";
import { Act, FileButton, keepFocusOnWorld } from "./widgets.tsx";

export interface Notice {
  text: string;
}

interface Props {
  state: State;
  notices: Notice[];
  offeredText: string | undefined;
  send: Send;
  openFile(file: File): void;
  holdKey: HoldKey;
  closeOffer(): void;
}

function browserRows(): Row[] {
  return [
    { name: "isolated", value: crossOriginIsolated ? "yes" : "no, so no threads" },
    { name: "offline", value: navigator.serviceWorker?.controller ? "yes" : "not yet" },
    { name: "browser", value: navigator.userAgent },
  ];
}

function Compass({ locality, north }: NonNullable<State["compass"]>) {
  return (
    <p class="compass">
      <svg viewBox="-10 -10 20 20" role="img" aria-label="North" style={{ rotate: `${north}deg` }}>
        <circle r="9.3" />
        <path class="north" d="M0-8.3 3 0H-3z" />
        <path d="M0 8.3 3 0H-3z" />
      </svg>
      {locality}
    </p>
  );
}

function Place({ state, send }: Props) {
  return (
    <section class="place glass" aria-label="Where you are">
      <h1>{state.title}</h1>
      {state.compass && <Compass {...state.compass} />}
      {state.place && <p>{state.place}</p>}
      {state.hour && <HourControls hour={state.hour} lantern={state.lantern === true} send={send} />}
      {state.diag && <Table class="figures" label="This machine" rows={[...state.diag, ...browserRows()]} />}
      {state.perf && <Table class="figures" label="What each frame costs" rows={state.perf} />}
    </section>
  );
}

function Worlds({ state, send }: Props) {
  if (state.worlds.every(({ name }) => name === state.world)) return null;
  return (
    <nav class="worlds glass" aria-label="Worlds" onMouseDown={keepFocusOnWorld}>
      {state.worlds.map(({ name, title }) => (
        <button
          key={name}
          type="button"
          aria-current={name === state.world}
          onClick={() => send({ action: "world", name })}
        >
          {title}
        </button>
      ))}
    </nav>
  );
}

function Buttons({ state, send, openFile }: Props) {
  return (
    <nav class="buttons glass" aria-label="Actions" onMouseDown={keepFocusOnWorld}>
      {state.buttons.map(({ action, label, hint }) => (
        <Act key={action} action={action} send={send} title={hint}>
          <Icon shape={iconOf(action)} />
          {label}
        </Act>
      ))}
      <FileButton title="Open a file" onFile={openFile}>
        <Icon shape={FolderOpen} />
        Open
      </FileButton>
    </nav>
  );
}

function TextOffer({ text, onClose }: { text: string; onClose(): void }) {
  return (
    <Sheet label="Copy this" class="narrow" onClose={onClose}>
      <p class="faint">This browser keeps its clipboard to itself.</p>
      <textarea
        aria-label="Text to copy"
        rows={4}
        readOnly
        autofocus
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
    </Sheet>
  );
}

/** The title of the book under the pointer, or else a newcomer's hints. */
function Caption({ state: { library, hints }, notices }: Props) {
  if (library?.pointed) {
    return (
      <div class="caption glass">
        <p class="symbols">{library.pointed.title}</p>
        <p class="faint">{library.pointed.slot}</p>
      </div>
    );
  }
  if (hints.length === 0 || notices.length > 0) return null;
  return (
    <div class="caption glass" role="note">
      {hints.map((hint) => (
        <p key={hint}>{hint}</p>
      ))}
    </div>
  );
}

function NoPicture({ state, send }: Props) {
  return (
    <ProblemScreen problem={isSecureContext ? "webgpu" : "insecure"} detail={state.noDevice ?? ""}>
      {state.otherScale !== undefined && (
        <Act action="otherScale" send={send} class="primary">
          See this place in the {state.otherScale}
        </Act>
      )}
    </ProblemScreen>
  );
}

function Controls(props: Props) {
  const { state } = props;
  const isDrawn = hasPicture(state);
  const walksByTouch = touchOnly && state.stickOffered && isDrawn;
  const unfinished = state.loading?.steps.filter((step) => step.done < step.total);
  return (
    <div class="hud" hidden={state.hudHidden}>
      {(isDrawn || state.diag) && <Place {...props} />}
      {state.game ? <GamePanel game={state.game} send={props.send} /> : <Worlds {...props} />}
      {isDrawn && (
        <div class="middle">
          {unfinished && (
            <div class="pill glass" role="progressbar" aria-label="Loading">
              <Steps steps={unfinished} />
            </div>
          )}
          {walksByTouch && !state.game?.leads && <UpAndDown holdKey={props.holdKey} />}
          {touchOnly && state.game && <ActionButtons game={state.game} holdKey={props.holdKey} />}
        </div>
      )}
      {!isDrawn && !openPanelOf(state) && <NoPicture {...props} />}
      <Caption {...props} />
      {state.build ? <Tools build={state.build} send={props.send} /> : <Buttons {...props} />}
      {/* The photo mode's panel lies where the stick would rest. */}
      {((walksByTouch && !state.build?.namesSliders) || state.stick) && <MoveStick stick={state.stick} />}
      {state.crosshair && <div class="crosshair" />}
    </div>
  );
}

function Alert({ faults, send }: { faults: string[]; send: Send }) {
  return (
    <section class="alert" role="alertdialog" aria-label="That link is damaged">
      <h2>That link is damaged</h2>
      {faults.map((fault) => (
        <p key={fault}>{fault}</p>
      ))}
      <p class="faint">Mend it, or ask for it again.</p>
      <Act action="dismiss" send={send}>
        Dismiss
      </Act>
    </section>
  );
}

export function Hud(props: Props) {
  const { state, send, notices, offeredText } = props;
  return (
    <>
      {state.shown ? <Controls {...props} /> : <LoadingScreen title={state.title} loading={state.loading} />}
      <Panels {...props} />
      {state.help && <Help state={state} send={send} onClose={() => send({ action: "help" })} />}
      {offeredText !== undefined && <TextOffer text={offeredText} onClose={props.closeOffer} />}
      {state.alert && <Alert faults={state.alert} send={send} />}
      {state.unsaved !== undefined && (
        <section class="alert" role="alert">
          <p class="warning">{state.unsaved}</p>
          <Act action="download" send={send}>
            Download this world
          </Act>
        </section>
      )}
      <div class="notices" role="status">
        {notices.map(({ text }) => (
          <p key={text}>{text}</p>
        ))}
      </div>
    </>
  );
}
