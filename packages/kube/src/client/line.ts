interface Place {
  /** Its time-out, if waiting is not to count against it. */
  timer?: NodeJS.Timeout;
}

/**
 * The requests on one set of connections, in the order of asking. Where the wait for a connection counts against
 * a time-out, a burst is sent just before its deadlines, fails, and is sent again without end.
 */
export class Line {
  private readonly places = new Set<Place>();

  join(): Place {
    const place = {};
    this.places.add(place);
    return place;
  }

  /** An answer restarts the time-outs of those that asked later. */
  answered(place: Place): void {
    let isBehind = false;
    for (const other of this.places) {
      if (isBehind) other.timer?.refresh();
      isBehind ||= other === place;
    }
  }

  leave(place: Place): void {
    this.places.delete(place);
  }
}
