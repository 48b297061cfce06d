import { readFileSync, realpathSync, renameSync, statSync, unwatchFile, watchFile, writeFileSync } from 'node:fs'
import { type Document, isMap, isScalar, LineCounter, parseDocument, type Tags, visit, YAMLMap } from 'yaml'
import { Config } from '../../shared/config.ts'
import { profileProblems } from '../../shared/problems/profile.ts'
import { configPath, stampOf } from './config-stamp.ts'
import { mustAsk } from './glance.ts'
import { unreadable } from './profile.ts'

const WATCH_MS = 500

/** Where the deepest key of `path` that the file has begins. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents
  let offset = 0
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined
    if (isScalar(pair?.key)) offset = pair.key.range?.[0] ?? offset
    node = pair?.value
  }
  return offset
}

/** Numbers stay as they were typed, or the model `3.10` would become `3.1` and a long id would be rounded. */
const withoutNumbers = (tags: Tags) => tags.filter((tag) => typeof tag === 'string' || !/:(int|float)$/.test(tag.tag))

function parse(saved: string): { document: Document; config: Config } {
  // Text copied from a web page has no-break spaces, which YAML takes for letters.
  const text = saved.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ')
  const lineCounter = new LineCounter()
  const document = parseDocument(text, { lineCounter, prettyErrors: false, customTags: withoutNumbers })
  const invalid = (offset: number, reason: string) =>
    profileProblems.configInvalid({ line: lineCounter.linePos(offset).line, reason })

  const [syntax] = document.errors
  if (syntax) throw invalid(syntax.pos[0], syntax.message)
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) throw invalid(alias.range?.[0] ?? 0, 'put a value that starts with * in quotes')
    },
  })
  const { data, error } = Config.safeParse(document.toJS())
  if (data) return { document, config: data }

  const [issue] = error.issues
  const unknownKey = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []
  const path = [...(issue?.path ?? []), ...unknownKey]
  const notSection = issue?.code === 'invalid_type' && issue.expected === 'object'
  const reason = notSection ? 'expected lines of the form "name: value", with a space after the colon' : issue?.message
  throw invalid(
    offsetOf(document, path),
    `${path.join('.') || 'the file'}: ${unknownKey.length > 0 ? 'no such setting' : reason}`,
  )
}

/** A section whose settings are all commented out is an empty value that holds those comments. */
function sectionInPlaceOf(empty: unknown): YAMLMap {
  const section = new YAMLMap()
  if (isScalar(empty)) section.commentBefore = [empty.commentBefore, empty.comment].filter(Boolean).join('\n')
  return section
}

/** The profile's config.yaml. An edit by hand holds from the next read. */
export class ConfigFile {
  readonly path: string
  readonly #changed: () => void
  #loaded: { stamp: string; config: Config } | undefined

  constructor(folder: string, changed: () => void) {
    this.path = configPath(folder)
    this.#changed = changed
  }

  /** Throws `CONFIG_INVALID`, naming the line. */
  read(): Config {
    if (!mustAsk(this) && this.#loaded) return this.#loaded.config
    const stamp = stampOf(this.path)
    if (this.#loaded?.stamp !== stamp) {
      // Should the file be broken now, its earlier contents must not stand in.
      this.#loaded = undefined
      this.#loaded = { stamp, config: parse(this.#text()).config }
    }
    return this.#loaded.config
  }

  /** Sets values by dotted path (null removes one) and keeps comments. Nothing is written unless the result is valid. */
  set(values: Record<string, string | number | boolean | null>): Config {
    const { document } = parse(this.#text())
    for (const [dotted, value] of Object.entries(values)) {
      const path = dotted.split('.')
      if (value === null) {
        if (document.hasIn(path)) document.deleteIn(path)
        continue
      }
      if (!isMap(document.contents)) document.contents = sectionInPlaceOf(document.contents)
      for (let depth = 1; depth < path.length; depth++) {
        const section = document.getIn(path.slice(0, depth), true)
        if (!isMap(section)) document.setIn(path.slice(0, depth), sectionInPlaceOf(section))
      }
      document.setIn(path, typeof value === 'number' ? String(value) : value)
    }
    const text = document.toString()
    const { config } = parse(text)
    // People keep this file in a dotfiles folder, behind a link.
    const target = statSync(this.path, { throwIfNoEntry: false }) ? realpathSync(this.path) : this.path
    writeFileSync(`${target}.${process.pid}`, text, { mode: 0o600, flush: true })
    renameSync(`${target}.${process.pid}`, target)
    this.#loaded = undefined
    this.#changed()
    return config
  }

  /** Announces edits from outside until the returned function is called. */
  watch(): () => void {
    const listener = () => this.#changed()
    watchFile(this.path, { interval: WATCH_MS, persistent: false }, listener)
    return () => unwatchFile(this.path, listener)
  }

  #text(): string {
    try {
      return statSync(this.path, { throwIfNoEntry: false }) ? new TextDecoder().decode(readFileSync(this.path)) : ''
    } catch (error) {
      throw unreadable(this.path, error)
    }
  }
}
