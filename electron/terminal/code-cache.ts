import type { Script } from 'node:vm'

const fs = process.getBuiltinModule('node:fs')
const { join } = process.getBuiltinModule('node:path')

const KEEP_MS = 30 * 86_400_000

/** Compiled code on disk. A file starts with its source, since V8 would accept any source of the same length. */
export class CodeCache {
  readonly #folder: string

  constructor(folder: string) {
    this.#folder = folder
  }

  read(name: string, source: Buffer): Buffer | undefined {
    try {
      const saved = fs.readFileSync(this.#path(name))
      return source.equals(saved.subarray(0, source.length)) ? saved.subarray(source.length) : undefined
    } catch {
      return undefined
    }
  }

  /** Whole or not at all, since V8 runs the code unchecked. */
  save(name: string, source: Buffer, script: Script): void {
    const draft = `${this.#path(name)}.${process.pid}`
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    fs.writeFileSync(draft, Buffer.concat([source, script.createCachedData()]), { mode: 0o600, flush: true })
    fs.renameSync(draft, this.#path(name))
  }

  /** Clears what other versions left. Code that is still in use gets compiled again. */
  removeOld(): void {
    for (const path of fs.readdirSync(this.#folder).map((name) => join(this.#folder, name)))
      if (fs.statSync(path).mtimeMs < Date.now() - KEEP_MS) fs.rmSync(path, { recursive: true, force: true })
  }

  #path(name: string): string {
    return join(this.#folder, `${name}-${process.versions.v8}-${process.arch}`)
  }
}
