import type { Command } from 'commander'
import { hostedProblems } from '../../../shared/problems/hosted.ts'
import type { Lists } from '../../connectors/lists.ts'
import { note } from './output.ts'
import { styled } from './text.ts'

const PATIENCE_MS = 5000
const USES_LISTS = new Set(['connectors', 'tools', 'agents', 'tui'])

/** A command is over before a refresh in the background would be, so it waits for a hosted gateway's lists first. */
export async function refreshHostedLists({ hosting, directory }: Lists, command: Command): Promise<void> {
  const group = command.parent?.parent ? command.parent.name() : command.name()
  const state = USES_LISTS.has(group) ? await hosting.refresh(PATIENCE_MS) : null
  // The other commands speak for a model, or to one.
  if (!state || group !== 'connectors') return
  if (state.needsLogin && !state.user) {
    const { apps, accounts } = await directory()
    const hasOwn = accounts.length > 0 || apps.some(({ origin }) => origin === 'custom')
    if (!hasOwn && !command.opts().method) throw hostedProblems.signedOut()
    note(styled('yellow', `${state.host}: ${hostedProblems.signedOut().message}`))
  } else if (state.problem) {
    note(styled('yellow', `${state.problem.message} Hosted apps are listed as they were last seen.`))
  }
}
