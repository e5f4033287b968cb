import { FolderOpen } from "lucide";
import { useRef } from "preact/hooks";
import { touchOnly } from "../input.ts";
import { hasOpenPanel, LibraryPanels } from "../library/panels.tsx";
import type { Row, Send, State } from "../state.ts";
import { Help } from "./help.tsx";
import "./hud.css";
import { Icon, iconOf } from "./icon.tsx";
import { Panel } from "./panel.tsx";
import { LoadingScreen, ProblemScreen, Steps } from "./screens.tsx";
import { Table } from "./table.tsx";
import { MoveStick, UpAndDown, type HoldKey } from "./touch.tsx";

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

/** A button that was clicked would keep the focus, and Space would press it again. */
function keepFocusOnWorld(event: MouseEvent): void {
  event.preventDefault();
}

function browserRows(): Row[] {
  return [
    { name: "isolated", value: crossOriginIsolated ? "yes" : "no, so no threads" },
    { name: "offline", value: navigator.serviceWorker?.controller ? "yes" : "not yet" },
    { name: "browser", value: navigator.userAgent },
  ];
}

function Place({ state }: { state: State }) {
  return (
    <section class="place glass" aria-label="Where you are">
      <h1>{state.title}</h1>
      {state.place && <p>{state.place}</p>}
      {state.diag && <Table class="figures" label="This machine" rows={[...state.diag, ...browserRows()]} />}
      {state.perf && <Table class="figures" label="What each frame costs" rows={state.perf} />}
    </section>
  );
}

function Worlds({ state, send }: Props) {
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
  const picker = useRef<HTMLInputElement>(null);
  const onPicked = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.[0]) openFile(input.files[0]);
    input.value = ""; // So that the same file can be picked again.
  };
  const buttons = state.buttons.filter(({ action }) => action !== "screenshot" || state.noDevice === undefined);
  return (
    <nav class="buttons glass" aria-label="Actions" onMouseDown={keepFocusOnWorld}>
      {buttons.map(({ action, label, hint }) => (
        <button key={action} type="button" title={hint} onClick={() => send({ action })}>
          <Icon shape={iconOf(action)} />
          {label}
        </button>
      ))}
      <button type="button" title="Open a file" onClick={() => picker.current?.click()}>
        <Icon shape={FolderOpen} />
        Open
      </button>
      <input ref={picker} type="file" hidden onChange={onPicked} />
    </nav>
  );
}

function TextOffer({ text, onClose }: { text: string; onClose(): void }) {
  return (
    <Panel title="Copy this" onClose={onClose}>
      <p class="faint">This browser keeps its clipboard to itself.</p>
      <textarea
        aria-label="Text to copy"
        rows={4}
        readOnly
        autofocus
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
    </Panel>
  );
}

function Overlay(props: Props) {
  const { state, send, offeredText } = props;
  const walksByTouch = touchOnly && state.stickOffered && state.noDevice === undefined;
  const unfinished = state.loading?.steps.filter((step) => step.done < step.total);
  return (
    <div class="hud">
      <Place state={state} />
      <Worlds {...props} />
      <div class="middle">
        {unfinished && (
          <div class="pill glass" role="progressbar" aria-label="Loading">
            <Steps steps={unfinished} />
          </div>
        )}
        {walksByTouch && <UpAndDown holdKey={props.holdKey} />}
      </div>
      <Buttons {...props} />
      {(walksByTouch || state.stick) && <MoveStick stick={state.stick} />}
      {state.crosshair && <div class="crosshair" />}
      {state.library && <LibraryPanels library={state.library} send={send} />}
      {state.help && <Help rows={state.help} onClose={() => send({ action: "help" })} />}
      {offeredText !== undefined && <TextOffer text={offeredText} onClose={props.closeOffer} />}
    </div>
  );
}

export function Hud(props: Props) {
  const { state, notices } = props;
  return (
    <>
      {state.noDevice !== undefined && !hasOpenPanel(state.library) && (
        <ProblemScreen problem={isSecureContext ? "webgpu" : "insecure"} detail={state.noDevice} />
      )}
      {state.shown ? <Overlay {...props} /> : <LoadingScreen title={state.title} loading={state.loading} />}
      <div class="notices" role="status">
        {notices.map(({ text }) => (
          <p key={text}>{text}</p>
        ))}
      </div>
    </>
  );
}
