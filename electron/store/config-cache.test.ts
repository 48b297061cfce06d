import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { cachedConfig } from './config-cache.ts'
import { ConfigFile } from './config.ts'

function saved(text: string) {
  const folder = mkdtempSync(join(tmpdir(), 'switchboard-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const [path, cache] = [join(folder, 'config.yaml'), join(folder, 'config.cache')]
  writeFileSync(path, text)
  return { folder, path, cache, model: async () => (await cachedConfig(folder)).model.name }
}

test('an unchanged file is parsed once, and reads the same from the cache', async () => {
  const { folder, cache } = saved('model: { name: "@cf/3.10" }\nnetwork: { proxy: "http://me@proxy.example:3128" }')
  const parsed = new ConfigFile(folder, () => {}).read()
  using read = vi.spyOn(ConfigFile.prototype, 'read')
  expect([await cachedConfig(folder), await cachedConfig(folder)]).toEqual([parsed, parsed])
  expect(read).toHaveBeenCalledOnce()
  expect(statSync(cache).mode & 0o777).toBe(0o600)
})

test('an edit holds at once, also one that keeps the size and the date', async () => {
  const { path, model } = saved('model: { name: one }')
  utimesSync(path, 1000, 1000)
  expect(await model()).toBe('one')
  const before = statSync(path).ctimeMs
  await vi.waitUntil(() => {
    writeFileSync(path, 'model: { name: two }')
    utimesSync(path, 1000, 1000)
    return statSync(path).ctimeMs > before
  })
  expect(await model()).toBe('two')

  writeFileSync(path, 'model:\n  nmae: three')
  await expect(model()).rejects.toThrow('config.yaml, line 2: model.nmae: no such setting')
  rmSync(path)
  expect(await model()).toBeUndefined()
})

test.for([
  ['is cut short', (text: string) => text.slice(0, -9)],
  ['is empty', () => ''],
  ['holds null', () => 'null'],
  ['is of another build', (text: string) => text.replace('config-cache', 'other').replace('"one"', '"stale"')],
] as const)('a cache that %s is not used', async ([, spoil]) => {
  const { cache, model } = saved('model: { name: one }')
  await model()
  writeFileSync(cache, spoil(readFileSync(cache, 'utf8')))
  expect(await model()).toBe('one')
})

test('a cache that cannot be written is done without', async () => {
  const { cache, model } = saved('model: { name: one }')
  mkdirSync(cache)
  expect(await model()).toBe('one')
})

test.for([
  'network: { proxy: "http://me:hunter2@proxy.example" }',
  'model: { base_url: "https://model.example/v1?key=hunter2" }',
  'endpoints: { "https://me:hunter2@a.example": "https://b.example" }',
])('the secret in %s is not copied', async (text) => {
  const { folder } = saved(text)
  expect(JSON.stringify(await cachedConfig(folder))).toContain('hunter2')
  expect(readdirSync(folder)).toEqual(['config.yaml'])
})
