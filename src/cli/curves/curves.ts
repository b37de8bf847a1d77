import { basename } from 'node:path';
import { isWholeCar, withValue, type Design } from '../../design/design.ts';
import { suspensionCurves } from '../../kinematics/curves/curves.ts';
import type { CurveSubject } from '../../kinematics/curves/subject.ts';
import { InputError } from '../../model/errors.ts';
import { accountOf, type Account } from '../../sheets/account.ts';
import type { SheetOptions } from '../../sheets/read-sheet.ts';
import {
  curveReport,
  curvesCsv,
  curveTables,
  type NamedCurves,
} from '../../study/curves/curve-report.ts';
import { designSubject, sizedSubject } from '../../study/curves/design-subject.ts';
import { vehicleSubject } from '../../study/curves/vehicle-subject.ts';
import { reportHtml } from '../../study/report/page.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import { loadModel } from '../../disk/files.ts';
import { printJson, printWarnings } from '../common/output.ts';
import { KINDS } from '../common/outputs/kinds.ts';
import { Outputs } from '../common/outputs/outputs.ts';
import { loadSheetUnlessXml } from '../common/study-files.ts';
import { paragraphs, tableText } from '../common/study-text.ts';

export interface CurvesOptions extends SheetOptions {
  readonly corner?: string;
  /** m */
  readonly travel?: readonly number[];
  readonly rack?: number;
  readonly tyreRadius?: number;
  readonly csv?: string;
  readonly report?: string;
  readonly force?: boolean;
  readonly json: boolean;
}

const PRINTED = [
  'travel_mm',
  'camber_deg',
  'toe_in_deg',
  'caster_deg',
  'roll_centre_height_mm',
  'motion_ratio',
];

function withTyreRadius(sheet: Design, radius: number): Design {
  const { 'tyre.diameter': _, ...values } = sheet.values;
  return withValue({ ...sheet, values }, 'tyre.radius', radius);
}

function loadSubject(
  file: string,
  options: CurvesOptions,
): { subject: CurveSubject; account?: Account } {
  const { corner, tyreRadius } = options;
  const sheet = loadSheetUnlessXml(file, options);
  if (sheet) {
    printWarnings(sheet.warnings);
    const design = tyreRadius ? withTyreRadius(sheet, tyreRadius) : sheet;
    const subject = (isWholeCar(design) ? sizedSubject : designSubject)(design, corner);
    if (subject.hub.radius === undefined) {
      printWarnings([`${file}: roll centre, scrub radius and trail need --tyre-radius`]);
    }
    return { subject, account: accountOf(design) };
  }
  const model = loadModel(file);
  printWarnings(model.warnings);
  const subject = vehicleSubject(model, describeVehicle(model), corner);
  if (!tyreRadius) return { subject };
  const [hub, opposite] = [subject.hub, subject.opposite].map(
    (own) => own && { ...own, radius: tyreRadius },
  );
  return { subject: { ...subject, hub: hub!, opposite } };
}

function curvesOf(file: string, options: CurvesOptions): Omit<NamedCurves, 'name'> {
  const { subject, account } = loadSubject(file, options);
  if (options.rack && subject.steering?.rack === false) {
    throw new InputError('--rack does not apply: it is not steered by a rack', { file });
  }
  const curves = suspensionCurves(subject, { travels: options.travel, steering: options.rack });
  printWarnings(curves.warnings);
  const warnings = [...subject.model.warnings, ...curves.warnings];
  return { curves: { ...curves, warnings }, account };
}

function jsonOf({ name, curves, account }: NamedCurves): object {
  const { corner, design, summary, bump, roll, steer, warnings } = curves;
  const { convention, given, assumed, notes } = account ?? {};
  const read = { convention, given, assumed, notes };
  return { name, corner, ...read, design, summary, rows: bump, roll, steer, warnings };
}

function curvesText(designs: readonly NamedCurves[]): string {
  const { corner, bump } = designs[0].curves;
  const head = PRINTED.filter((key) => bump.some((row) => row[key] !== undefined));
  const rows = bump.map((row) => head.map((key) => row[key]));
  const tables = [...curveTables(designs), ...(designs.length === 1 ? [{ head, rows }] : [])];
  const accounts = designs.flatMap(({ name, account }) =>
    account ? paragraphs([...(designs.length > 1 ? [`${name}:`] : []), ...account.lines]) : [],
  );
  return [...accounts, `corner ${corner}\n${tables.map(tableText).join('\n\n')}`].join('\n\n');
}

export function curvesCommand(files: readonly string[], options: CurvesOptions): void {
  const distinct = new Set(files.map((file) => basename(file))).size === files.length;
  const designs: NamedCurves[] = [];
  for (const file of files) {
    const corner = options.corner ?? designs[0]?.curves.corner;
    designs.push({
      name: distinct ? basename(file) : file,
      ...curvesOf(file, { ...options, corner }),
    });
  }
  const outputs = new Outputs(options)
    .claim(KINDS.curves, options.csv)
    .claim(KINDS.curvesReport, options.report);
  outputs.save(options.csv, () => curvesCsv(designs));
  outputs.save(options.report, () => reportHtml(curveReport(designs)));
  outputs.close();
  const [first, ...others] = designs.map(jsonOf);
  if (options.json) printJson({ ...first, others });
  else console.log(curvesText(designs));
}
