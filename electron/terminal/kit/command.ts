import { constants } from 'node:os'
import type { Command } from 'commander'
import { type Failure, hasCode } from '../../../shared/errors.ts'
import { terminalProblems } from '../../../shared/problems/terminal.ts'
import type { Origin } from '../../../shared/requests.ts'
import type { Directory } from '../../connectors/directory.ts'
import type { Connectors } from '../../connectors/index.ts'
import type { Lists } from '../../connectors/lists.ts'
import { refreshHostedLists } from './hosted-lists.ts'
import { note, print, printJson } from './output.ts'
import { styled, type Text } from './text.ts'

export const EXIT = { failed: 1, usage: 2, interrupted: 130 }
export const CLI: Origin = { door: 'cli' }

const GRACE_MS = 10_000

/** One run of a command. */
export interface Run {
  json: boolean
  /** Aborts on Ctrl-C, SIGTERM and SIGHUP. The command should then wind up and return or throw. */
  signal: AbortSignal
  /** The service, which is closed when the command ends. */
  open(this: void): Promise<Connectors>
  /** Only its apps and accounts, which open sooner. */
  directory(this: void): Promise<Directory>
}

export interface Result {
  /** Printed with `--json`. */
  data: unknown
  /** Printed otherwise. */
  text?: Text | (() => Promise<Text>)
  /** Exit 1. A text is the reason, which goes to stderr. */
  failed?: boolean | string
}

export const examples = (...commands: string[]) =>
  ['', 'Examples:', ...commands.map((command) => `  switchboard ${command}`)].join('\n')

/** npx passes on a Ctrl-C that the terminal has already delivered, so a repeat must not cut the winding up short. */
function abortOnSignals(): AbortSignal {
  const stop = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      if (stop.signal.aborted) return
      process.exitCode = 128 + constants.signals[name]
      stop.abort(terminalProblems.stopped())
      setTimeout(() => process.exit(), GRACE_MS)
    })
  }
  return stop.signal
}

/** Stops waiting for work that takes no signal. */
export function unlessStopped<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  const { promise: stopped, reject } = Promise.withResolvers<never>()
  const stop = () => reject(signal.reason)
  if (signal.aborted) stop()
  signal.addEventListener('abort', stop)
  return Promise.race([work, stopped]).finally(() => signal.removeEventListener('abort', stop))
}

async function failureOf(thrown: unknown): Promise<Failure> {
  const [{ reportTo }, { profileFolder }] = await Promise.all([
    import('../../store/log.ts'),
    import('../../store/profile.ts'),
  ])
  return reportTo(profileFolder())(thrown)
}

/** Opens a service when it is first asked for, and closes it if it was. */
function onDemand<Service extends Lists>(command: Command, load: () => Promise<Service>) {
  let opening: Promise<Service> | undefined
  let ready: Promise<Service> | undefined
  return {
    open: () =>
      (ready ??= (opening = load()).then((service) => refreshHostedLists(service, command).then(() => service))),
    close: async () => (await opening?.catch(() => {}))?.close().catch(failureOf),
  }
}

async function show({ data, text, failed }: Result, json: boolean): Promise<void> {
  if (json) printJson(data)
  else if (text !== undefined) print(typeof text === 'function' ? await text() : text)
  if (!json && typeof failed === 'string') note(styled('red', failed))
  if (failed) process.exitCode ??= EXIT.failed
}

/**
 * Makes a commander action: `work` gets the run, then the command's arguments and options. What it returns or throws
 * is printed, with the exit code to match. The process ends with it, so a server must wait until it is done.
 */
export function action<Args extends unknown[]>(work: (run: Run, ...args: Args) => Promise<Result | void>) {
  return async function (this: Command, ...args: Args): Promise<void> {
    const json = this.optsWithGlobals().json === true
    const whole = onDemand(this, async () => (await import('../../connectors/index.ts')).openConnectors())
    const lists = onDemand(this, async () => (await import('../../connectors/lists.ts')).openLists())
    const directory = async () => (await lists.open()).directory()
    const close = () => Promise.all([whole.close(), lists.close()])
    try {
      const result = await work({ json, signal: abortOnSignals(), open: whole.open, directory }, ...args).finally(close)
      if (result) await show(result, json)
    } catch (thrown) {
      if (hasCode(thrown, 'INTERRUPTED')) process.exitCode ??= EXIT.interrupted
      const { code, message } = await failureOf(thrown)
      await show({ data: { error: message, code }, failed: message }, json)
    }
  }
}

/** An action whose code is loaded only when it runs: `lazy(() => import('./x.ts'), 'name')`. */
export function lazy<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, (run: Run, ...args: never[]) => Promise<Result | void>>>,
  name: Name,
) {
  return action(async (run, ...args: unknown[]) => (await load())[name](run, ...(args as never[])))
}
