import type { CodeCache } from './code-cache.ts'

const { readFileSync } = process.getBuiltinModule('node:fs')
const { createRequire } = process.getBuiltinModule('node:module')
const { basename, dirname } = process.getBuiltinModule('node:path')
const { Script } = process.getBuiltinModule('node:vm')

/** V8 keeps an object of many getters as a hash table, which slows each call between files, until it is a prototype. */
function withQuickLookup(exports: object): object {
  // oxlint-disable-next-line no-unused-vars -- Starting the loop is what changes the layout.
  for (const _name in Object.create(exports)) break
  return exports
}

/**
 * Runs a CommonJS bundle, and saves its compiled code when the process ends. Node's own compile cache is made before
 * a file runs, so it lacks the functions that the run needed.
 */
export function loadBundle(entry: string, cache: CodeCache): unknown {
  const nodeRequire = createRequire(entry)
  const modules = new Map<string, { exports: unknown }>()
  const files: { isNew: boolean; save(): void }[] = []

  function require(id: string): unknown {
    if (!id.startsWith('./')) return nodeRequire(id)
    const known = modules.get(id)
    if (known) return known.exports

    const filename = nodeRequire.resolve(id)
    const source = readFileSync(filename)
    const wrapped = `(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`
    const script = new Script(wrapped, { filename, cachedData: cache.read(basename(id), source) })
    files.push({ isNew: script.cachedDataRejected !== false, save: () => cache.save(basename(id), source, script) })

    const module = { exports: {} }
    modules.set(id, module)
    try {
      script.runInThisContext()(module.exports, require, module, filename, dirname(filename))
    } catch (error) {
      modules.delete(id)
      throw error
    }
    return withQuickLookup(module.exports)
  }

  process.on('exit', () => {
    if (!files.some(({ isNew }) => isNew)) return
    try {
      // The entry too, since the run that saved it may have been a mere --help.
      for (const file of files) if (file.isNew || file === files[0]) file.save()
      cache.removeOld()
    } catch {
      // Without a cache the next command only starts more slowly.
    }
  })
  return require(`./${basename(entry)}`)
}
