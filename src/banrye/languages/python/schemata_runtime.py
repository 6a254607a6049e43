# Prepended to a solution by schemata.py, so it runs on PyPy 3.9 and shares its globals with the solution.
# instrumentation/events.py has its event format.
# mypy: ignore-errors


def banrye__install_runtime(setting: str, initial_fuel: int, exit_code: int, namespace: dict) -> None:
    import itertools
    import sys
    from builtins import Exception, compile, eval, exec, list, zip  # noqa: UP029 (a solution can shadow them)

    max_fuel, report_level, patched_units, predicate_sites = eval(setting)
    covered, outcomes, seen_rows, compiled, visit_counts, active_site = set(), set(), set(), {}, {}, []
    max_visit_count = 300  # at each predicate site, in one run

    def generate_fuel_batches(used_fuel: int = 0, batch_size: int = initial_fuel) -> object:
        while used_fuel < max_fuel:
            yield itertools.repeat(True, batch_size)
            used_fuel = batch_size = used_fuel + batch_size
            if report_level:
                sys.stderr.write(f"\x1ff{used_fuel}\x03")
        raise SystemExit(exit_code)

    def record_coverage(index: int) -> None:
        if index not in covered:
            covered.add(index)
            sys.stderr.write(f"\x1fc{index}\x03")

    def record_outcome(outcome: int) -> None:
        if outcome not in outcomes:
            outcomes.add(outcome)
            sys.stderr.write(f"\x1fp{outcome}\x03")

    def evaluate_text(text: str, local_values: dict) -> object:
        return eval(compiled.get(text) or compiled.setdefault(text, compile(text, "", "eval")), namespace, local_values)

    def evaluate_group(group: list, local_values: dict) -> None:
        precondition, expressions, combined_expression = group
        try:
            row = evaluate_text(combined_expression, local_values)
        except Exception:  # an expression that raises counts as both true and false, and is dropped
            for index in list(expressions):
                try:
                    evaluate_text(expressions[index], local_values)
                except Exception:
                    record_outcome(2 * index), record_outcome(2 * index + 1), expressions.pop(index)
            group[2] = "(" + "".join(f"not({expression})," for expression in expressions.values()) + ")"
            row = evaluate_text(group[2], local_values)
        if (key := (group[2], precondition, active_site[0], row)) not in seen_rows:
            seen_rows.add(key)
            for index, is_false in zip(expressions, row):
                record_outcome(2 * index + 1 - is_false)

    def evaluate_predicates(site: int) -> None:
        visit_counts[site] = visit_count = visit_counts.get(site, 0) + 1
        if not active_site and visit_count <= max_visit_count:  # a predicate can call instrumented code
            active_site.append(site)
            local_values = sys._getframe(1).f_locals
            for group in predicate_sites[site]:
                try:
                    if not group[0] or evaluate_text(group[0], local_values):
                        evaluate_group(group, local_values)
                except Exception:
                    pass
            active_site.pop()

    # Built from itertools alone, so that consuming fuel executes no Python bytecode.
    fuel = itertools.chain.from_iterable(generate_fuel_batches())
    namespace.update(
        banrye__fuel=fuel,
        banrye__consume_fuel=fuel.__next__,
        banrye__compress=itertools.compress,
        banrye__record_coverage=record_coverage,
        banrye__evaluate_predicates=evaluate_predicates,
        banrye__patched_units=patched_units,
        banrye__namespace=namespace,
        banrye__exec=exec,
        banrye__Exception=Exception,
    )
