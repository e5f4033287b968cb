import type { Send } from "../state.ts";
import type { Answer, Search } from "./state.ts";
import { Act, Facts, Runs, Warning } from "./widgets.tsx";

function AnswerCard({ answer, canWalk, send }: { answer: Answer; canWalk: boolean; send: Send }) {
  return (
    <article class="card answer" aria-label="The answer">
      <p class="symbols">
        <Runs runs={answer.runs} />
      </p>
      <div class="address">
        <Facts class="shelf-mark" rows={answer.shelfMark} />
        <Facts class="hexagon" rows={answer.hexagon} />
      </div>
      <div class="row">
        {canWalk && (
          <Act action="goThere" send={send} class="primary">
            Go there
          </Act>
        )}
        <Act action="readAnswer" send={send} class={canWalk ? "" : "primary"}>
          Read
        </Act>
        <Act action="shareAnswer" send={send}>
          Link
        </Act>
        {answer.hasOthers && (
          <Act action="another" send={send} class="aside">
            Another one
          </Act>
        )}
      </div>
    </article>
  );
}

export function SearchPanel({ search, canWalk, send }: { search: Search; canWalk: boolean; send: Send }) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send({ action: canWalk ? "goThere" : "readAnswer" });
  };
  return (
    <>
      <textarea
        class="question"
        aria-label="Text to find"
        rows={1}
        autofocus
        spellcheck={false}
        enterkeyhint="go"
        placeholder={search.source ?? "Your name, or anything at all"}
        value={search.text}
        onInput={({ currentTarget }) => send({ action: "find", text: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <div class="modes" role="group" aria-label="Where to find it">
        {search.modes.map(({ name, label, chosen }) => (
          <button key={name} type="button" aria-pressed={chosen} onClick={() => send({ action: "mode", mode: name })}>
            {label}
          </button>
        ))}
      </div>
      <p class="faint">{search.hint}</p>
      {search.notices.map((notice) => (
        <p key={notice} class="folding">
          {notice}
        </p>
      ))}
      <Warning text={search.error} />
      {search.answer && <AnswerCard answer={search.answer} canWalk={canWalk} send={send} />}
      {!search.answer && !search.error && (
        <p>Whatever you type is already written here. Or open a text file, to find it as a book.</p>
      )}
      {!search.answer && !canWalk && (
        <p class="faint">This browser cannot draw the rooms, but every book can be found and read.</p>
      )}
    </>
  );
}
