import { ApiSchema } from '@nestjs/swagger';
import { IsOptional } from 'class-validator';
import { isReference, MAX_NAMES, REFERENCE_RULE, tidyReference } from '#contract';
import { InvalidRequest, IsList } from '#http';
import { NamesBody } from './name.dto.js';

@ApiSchema({ name: 'NamesRequest' })
export class RosterBody extends NamesBody {
  @IsOptional()
  @IsList({
    description: 'For each name, the club’s own number for that player, as text, or `null`.',
    items: { type: 'string', nullable: true },
    most: MAX_NAMES,
    noun: `references, each null or a text of ${REFERENCE_RULE}`,
    fits: (reference) => reference === null || isReference(reference),
    normalise: tidyReference,
  })
  references?: (string | null)[];
}

export function referencesIn({ names, references }: RosterBody): readonly (string | null)[] {
  if (references && references.length !== names.length)
    throw InvalidRequest.of('references', 'must have a reference or null for each name');
  return references ?? [];
}
