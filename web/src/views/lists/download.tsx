import { useState } from 'preact/hooks';
import { rowOf, spreadsheetOf } from '../../reading/spreadsheet.js';
import type { Search } from '../../state/search.js';
import { Button } from '../button.js';
import { Failure } from '../failure.js';

function save(name: string, csv: string) {
  const href = URL.createObjectURL(new Blob([csv], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Reads the result afresh and to its end, and never saves a part that could pass for the whole. */
export function Download({ search }: { search: Search }) {
  const [{ busy, problem, outage }, setState] = useState<{ busy?: boolean; problem?: string; outage?: boolean }>({});
  const download = async () => {
    setState({ busy: true });
    const rows: Record<string, string>[] = [];
    if (!await search.readAll((frame) => rows.push(rowOf(frame)))) {
      return setState({ problem: `Nothing was saved: ${search.problem || 'the download was stopped'}.`, outage: !!search.problem });
    }
    if (rows.length === 0) return setState({ problem: 'Nothing was saved: no entry was found.' });
    save(`docket-${search.list}.csv`, spreadsheetOf(rows));
    setState({});
  };
  return (
    <>
      <Button id="download" look="small" blocked={busy} press={download}>{busy ? 'Reading…' : 'Download CSV'}</Button>
      <Failure text={outage && !search.problem ? undefined : problem} />
    </>
  );
}
