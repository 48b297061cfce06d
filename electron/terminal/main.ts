import { CodeCache } from './code-cache.ts'
import { loadBundle } from './loader.ts'

// An `import` would read every export, and so load all that Node leaves until it is used.
const { enableCompileCache } = process.getBuiltinModule('node:module')
const { homedir } = process.getBuiltinModule('node:os')
const { join } = process.getBuiltinModule('node:path')

// A browser or a server that is itself built on Electron would start as a bare Node.
delete process.env.ELECTRON_RUN_AS_NODE
// In Electron 41 node:sqlite announces itself as experimental, which is nothing that a person can act on.
for (const print of process.listeners('warning'))
  process.off('warning', print).on('warning', (warning) => warning.name !== 'ExperimentalWarning' && print(warning))

// Not in the shared temporary folder, where another user could plant code.
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'switchboard', 'compiled')
const program = loadBundle(join(import.meta.dirname, 'program.cjs'), new CodeCache(cache))
const { runProgram } = program as typeof import('./program.ts')
await runProgram(process.argv.slice(2), () => {
  enableCompileCache(cache)
  return import('./tui/start.tsx')
})
