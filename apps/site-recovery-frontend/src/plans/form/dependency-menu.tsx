import {
  Divider,
  MenuSearch,
  MenuSearchInput,
  MenuToggle,
  SearchInput,
  Select,
  SelectList,
  SelectOption,
} from '@patternfly/react-core';
import { dependantsOf, type PlanGroup } from '@site-recovery/api';
import { useState, type ReactNode } from 'react';
import { listOf } from '../../components/format';

/** Up to this many groups are seen at a glance. More get a search box. */
const GLANCE = 8;

interface DependencyMenuProps {
  name: string;
  /** The plan so far. */
  groups: PlanGroup[];
  /** Every group of the zone. */
  candidates: string[];
  onToggle: (dependency: string) => void;
}

/** Ticks what one group waits for. A group that would close a cycle cannot be ticked, and says why. */
export function DependencyMenu({ name, groups, candidates, onToggle }: DependencyMenuProps): ReactNode {
  const [open, setOpen] = useState(false);
  const [query, setQuery] = useState('');
  const chosen = groups.find((group) => group.name === name)?.dependsOn ?? [];
  const later = open ? dependantsOf(groups, name) : [];
  const others = candidates.filter((other) => other !== name);
  const shown = others.filter((other) => other.includes(query.trim().toLowerCase()));
  const summary = listOf(chosen, 2) || 'Nothing';
  return (
    <Select
      role="menu"
      isScrollable
      isOpen={open}
      onOpenChange={setOpen}
      onSelect={(_event, dependency) => onToggle(String(dependency))}
      toggle={(ref) => (
        <MenuToggle
          ref={ref}
          isFullWidth
          size="sm"
          isExpanded={open}
          isDisabled={others.length === 0}
          aria-label={`${name} starts after: ${summary}`}
          onClick={() => {
            setQuery('');
            setOpen(!open);
          }}
        >
          {summary}
        </MenuToggle>
      )}
    >
      {others.length > GLANCE && (
        <>
          <MenuSearch>
            <MenuSearchInput>
              <SearchInput
                aria-label="Find a dependency"
                placeholder="Find a group"
                value={query}
                onChange={(_event, text) => setQuery(text)}
              />
            </MenuSearchInput>
          </MenuSearch>
          <Divider />
        </>
      )}
      <SelectList aria-label={`What ${name} starts after`}>
        {shown.map((other) => (
          <SelectOption
            key={other}
            hasCheckbox
            value={other}
            isSelected={chosen.includes(other)}
            isDisabled={later.includes(other)}
            description={later.includes(other) ? `It waits for ${name}` : undefined}
          >
            {other}
          </SelectOption>
        ))}
        {shown.length === 0 && <SelectOption isDisabled>No group matches</SelectOption>}
      </SelectList>
    </Select>
  );
}
