"""Memoization of deterministic iterators, for processes that run many hunts, such as `judge` and the site."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, wraps
from itertools import count

_MAX_CACHED_SEQUENCES = 256


def memoize_iterator[**Arguments, Item](
    create_iterator: Callable[Arguments, Iterator[Item]],
) -> Callable[Arguments, Iterator[Item]]:
    """Cache the items of `create_iterator` lazily. They must depend only on its arguments."""

    @lru_cache(maxsize=_MAX_CACHED_SEQUENCES)
    def get_cache_entry(key: Hashable) -> tuple[dict[int, Item], list[Iterator[tuple[int, Item]]]]:
        return {}, []

    @wraps(create_iterator)
    def iterate_cached_items(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Iterator[Item]:
        items, idle_iterators = get_cache_entry((*args, *kwargs.items()))
        for index in count():
            while index not in items:
                # An iterator leaves the pool while it runs, so one that was interrupted, or is in use by another
                # thread, is replaced by a new one.
                try:
                    iterator = idle_iterators.pop()
                except IndexError:
                    iterator = enumerate(create_iterator(*args, **kwargs))
                indexed_item = next(iterator, None)
                idle_iterators.append(iterator)
                if indexed_item is None:
                    return
                items.setdefault(*indexed_item)
            yield items[index]

    return iterate_cached_items
