// Players' items that a publish or a rollback would put out of their reach, and going ahead all the same.

import type { Publication } from "../shell/content.js";
import { Problem } from "../shell/problem.js";
import type { Studio } from "../shell/studio.js";

/** The server's words on whose items would go, if any would. */
export function strandedBy(answer: Publication | undefined): string | undefined {
  return answer?.error?.code === "strands_items" ? answer.error.message : undefined;
}

/** In a busy world the number of stacks changes all the time, while whose they are does not. */
function withoutCounts(stranded: string): string {
  return stranded.replace(/\(\d+\)|\d+ dropped/g, "");
}

/** Forces it only if the items that would go are still those in `accepted`. Otherwise the refusal names the new ones. */
export async function goLive(
  studio: Studio,
  route: "publish" | "rollback",
  body: object,
  accepted?: string,
): Promise<Publication> {
  const answer = await studio.submit(route, body);
  const stranded = strandedBy(answer);
  const agreed =
    stranded !== undefined && accepted !== undefined && withoutCounts(stranded) === withoutCounts(accepted);
  return agreed ? studio.submit(route, { ...body, force: true }) : answer;
}

interface StrandingProps {
  stranded: string;
  label: string;
  disabled: boolean;
  onForce: () => void;
}

/** Its button is beside the names, and never where the dialog's usual one is. */
export function Stranding({ stranded, label, disabled, onForce }: StrandingProps) {
  return (
    <>
      <Problem>{stranded}</Problem>
      <button
        type="button"
        class="danger start"
        data-action={`force ${stranded}`}
        disabled={disabled}
        onClick={onForce}
      >
        {label}
      </button>
    </>
  );
}
