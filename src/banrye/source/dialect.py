"""What a pass over a `SyntaxTree` must know about its language in order to write code."""

from typing import NamedTuple


class Dialect(NamedTuple):
    # Syntax
    and_operator: str
    or_operator: str
    not_prefix: str
    integer_division: str
    boolean_literals: tuple[str, str]  # false, true
    null_literal: str  # as messages name it
    terminator: str  # ends a simple statement
    separator: str  # stands between two terminated statements on one line
    empty_statement: str
    if_template: str  # with the fields condition, indent and statement
    else_template: str  # with the fields indent and statement
    else_prefix: str  # turns `if` into `else if`
    pinned_statement_pattern: str  # a regular expression for the start of a statement that no probe may precede

    # Library
    abs_function: str
    empty_test: str  # appended to a container
    confusable_names: str  # comma-separated pairs of interchangeable library names, such as "min max"
    input_pattern: str  # a regular expression for code that reads standard input
    file_access_pattern: str  # for code that opens a file or configures a standard stream
    function_name_pattern: str  # for a function definition; group 1 is its name

    # Semantics
    mixed_type_comparisons: tuple[str, ...] = ()  # operators that can compare operands other than numbers
    default_return_values: tuple[str, ...] = ()  # for a function that can end without returning a value
    is_dynamically_typed: bool = False
    has_top_level_statements: bool = False
    has_negative_remainder: bool = True
    has_sized_array_types: bool = False
    has_operator_overloads: bool = False  # a class that defines `==` can lack `!=`
    allows_empty_block: bool = True
    allows_local_shadowing: bool = True
