"""Events: an organiser collects players' lists, checked by the event's terms."""
