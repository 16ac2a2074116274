// How an async scope gets to be the current one again after an `await`.
import { current, resumeScope, returnTo, type Scope, UNSCOPED } from './scope';

/** What an async `scope` awaits through, as in `await wait(promise)`, to be in the scope again afterwards. */
export type Wait = <Value>(promise: Value) => Promise<Awaited<Value>>;

/**
 * Settling a promise queues the code that awaits it. With one microtask queued just before that and one just after, the
 * scope is current for that code and for no other. Other tasks may await the same promise, so it counts who does, and
 * resumes the scope only for one listener that is the scope's own.
 */
class Resumption<Value> extends Promise<Value> {
  #awaits = 0;
  #thens = 0;
  #isShared = false;
  /** After a bare `await`, the scope's own code is known only by listening at once. */
  #madeIn: Scope | null = current;
  readonly #scope: Scope;

  constructor(scope: Scope, promise: Value | PromiseLike<Value>) {
    let settlers!: [(value: Value) => void, (error: unknown) => void];
    super((...both) => (settlers = both));
    this.#scope = scope;
    if (current !== scope) void Promise.resolve().then(() => (this.#madeIn = null));
    Promise.resolve(promise).then(
      (value) => this.#settle(settlers[0], value),
      (error) => this.#settle(settlers[1], error),
    );
  }

  #settle<Outcome>(settle: (outcome: Outcome) => void, outcome: Outcome) {
    // Compilers turn one `await` into Promise.resolve() and then(), so those two count as one listener.
    if (this.#isShared || this.#awaits > 1 || this.#thens > 1) return settle(outcome);
    void Promise.resolve(this.#scope).then(resumeScope);
    settle(outcome);
    void Promise.resolve(UNSCOPED).then(returnTo);
  }

  override then<Next = Value, Recovered = never>(
    onValue?: ((value: Value) => Next | PromiseLike<Next>) | null,
    onError?: ((error: unknown) => Recovered | PromiseLike<Recovered>) | null,
  ): Promise<Next | Recovered> {
    this.#thens++;
    // It reads `constructor` too.
    this.#awaits--;
    return super.then(onValue, onError);
  }

  static {
    // An `await` calls nothing of a promise, but it does ask whether that is a plain one.
    Object.defineProperty(this.prototype, 'constructor', {
      get(this: Resumption<unknown>) {
        if (!(#awaits in this)) return Promise;
        this.#awaits++;
        this.#isShared ||= current !== this.#scope && current !== this.#madeIn;
        return Promise;
      },
    });
  }
}

export const waitIn =
  (scope: Scope): Wait =>
  <Value>(promise: Value) =>
    new Resumption(scope, promise as Awaited<Value>);
