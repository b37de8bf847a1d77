// Reads the files that a model names: its tyres', its dampers' and its meshes.

import { InputError, type Source } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { readDyno } from './dyno.ts';
import type { Files } from './files.ts';
import { withHulls } from './model-meshes.ts';
import { readTir } from './tir.ts';

/** Each file's name as the URDF gives it, once. */
export function attachmentNames({ settings }: Model): string[] {
  const parts = [...settings.tyres, ...(settings.suspension?.dampers ?? [])];
  return [...new Set(parts.flatMap(({ file }) => file ?? []))];
}

/** A tyre or damper file that is missing or bad is an `InputError`; such a mesh gives a warning. */
export function readAttachments(model: Model, files: Files): Model {
  return withHulls(withTables(model, files), files);
}

function withTables(model: Model, files: Files): Model {
  if (attachmentNames(model).length === 0) return model;
  const warnings = new Set(model.warnings);
  function read<Content extends { warnings: string[] }>(
    name: string,
    source: Source,
    reader: (bytes: Uint8Array, file: string) => Content,
  ): Content {
    const file = files.find(name, model.source.file);
    if (file === undefined)
      throw new InputError(`file="${name}" ${files.whyNotFound(name)}`, source);
    const content = reader(files.read(file), file);
    for (const warning of content.warnings) warnings.add(warning);
    return content;
  }

  const { suspension } = model.settings;
  const tyres = model.settings.tyres.map((tyre) =>
    tyre.file === undefined ? tyre : { ...tyre, fit: read(tyre.file, tyre.source, readTir).fit },
  );
  const dampers = (suspension?.dampers ?? []).map((damper) => {
    if (damper.file === undefined) return damper;
    return { ...damper, table: read(damper.file, damper.source, readDyno).table };
  });
  const settings = {
    ...model.settings,
    tyres,
    ...(suspension && { suspension: { ...suspension, dampers } }),
  };
  return { ...model, settings, warnings: [...warnings] };
}
