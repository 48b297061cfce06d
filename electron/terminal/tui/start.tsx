import { render } from 'ink'
import { terminalProblems } from '../../../shared/problems/terminal.ts'
import { action, type Run, unlessStopped } from '../kit/command.ts'
import { Screen } from './screen.tsx'
import { Session } from './session.ts'

async function chat({ open, signal }: Run): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) throw terminalProblems.needsTerminal()
  const connectors = await open()
  const session = new Session(connectors, await connectors.directory())
  const ink = render(<Screen session={session} />, { exitOnCtrlC: false, interactive: true })
  session.onRedraw(() => ink.rerender(<Screen session={session} />))
  try {
    process.exitCode = await unlessStopped(Promise.race([session.ended, ink.waitUntilExit().then(() => 0)]), signal)
  } finally {
    session.onRedraw(() => {})
    ink.rerender(null)
    ink.unmount()
    await session.close()
  }
}

export const startTui = action(chat)
