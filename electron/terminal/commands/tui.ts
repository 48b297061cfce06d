import type { Command } from 'commander'

/** Ink awaits at its top level, so the terminal chat cannot be in this CommonJS bundle and is handed in. */
export type LoadTui = () => Promise<typeof import('../tui/start.tsx')>

export function registerTui(program: Command, loadTui: LoadTui): void {
  program
    .command('tui')
    .description('chat in the terminal; /connectors there manages the accounts')
    .action(async function () {
      await (await loadTui()).startTui.call(this)
    })
}
