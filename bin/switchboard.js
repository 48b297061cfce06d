#!/usr/bin/env node
// Every import here would slow each command.
const cli = new URL('../dist/node/cli.js', import.meta.url)

/** @param {string} message */
const refuse = async (message) => (await import('../scripts/lib/exit.js')).exitWith(message)

// npm only warns of an older Node.
if (!('Temporal' in globalThis))
  await refuse(`Switchboard needs Node 26 or later, with Temporal. This is ${process.version}.`)
if (!process.getBuiltinModule('node:fs').existsSync(cli))
  await refuse('Switchboard is not built yet. Run: npm run build')
if (process.argv.length > 2) {
  await import(cli.href)
} else {
  const { desktopApp, run } = await import('../scripts/lib/launch.js')
  process.exitCode = await run(desktopApp([]))
}
