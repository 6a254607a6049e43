"""Faults in the C++ and Java programs, with and without debug output.

A program named *_TURNS prints the board after each turn, and one named *_PHASES after each phase.
"""

from planted.model import CorrectProgram


def insert_after(old, added):
    return old, f"{old} {added}"


def insert_before_main(main, function):
    return main, f"{function}\n\n{main}"


def insert_cpp_show(side, print_statement):
    """Return an edit that defines `show(label)`, which prints `label` and then each cell with `print_statement`."""
    return insert_before_main(
        "int main() {",
        "void show(const char *label) {\n"
        '    if (*label) printf("--- %s ---\\n", label);\n'
        f"    for (int y = 0; y < {side}; y++) {{\n"
        f"        for (int x = 0; x < {side}; x++) {print_statement};\n"
        '        printf("\\n");\n'
        "    }\n"
        '    printf("\\n");\n'
        "}",
    )


INSERT_JAVA_SHOW = insert_before_main(
    "    public static void main(",
    "    static void show(String label) {\n"
    '        System.out.println("----- " + label + " -----");\n'
    "        for (int[] row : map) System.out.println(Arrays.toString(row));\n"
    "    }",
)
DEEP_TO_STRING = 'System.out.println("turn " + turn + ": " + Arrays.deepToString(map));'

RUINS_CPP = CorrectProgram("ruins", "ruins.cpp", [])
RUINS_CPP_TURNS = RUINS_CPP._replace(
    edits=[insert_cpp_show(5, "cout << board[y][x] << ' '"), insert_after("answer.push_back(total);", 'show("");')]
)
RUINS_CPP_PHASES = RUINS_CPP._replace(
    edits=[
        insert_cpp_show(5, 'printf("%2d", board[y][x])'),
        insert_after("spin(board, bestY, bestX);", 'show("회전 후");'),
        insert_after("total += got;", 'show("유물 획득");'),
        insert_after("refill();", 'show("채운 후");'),
    ]
)
RUINS_JAVA = CorrectProgram("ruins", "ruins.java", [])
RUINS_JAVA_TURNS = RUINS_JAVA._replace(edits=[insert_after("sb.append(sum).append(' ');", DEEP_TO_STRING)])
RUINS_JAVA_PHASES = RUINS_JAVA._replace(
    edits=[
        INSERT_JAVA_SHOW,
        insert_after("map = next;", 'show(turn + "턴 회전");'),
        insert_after("map[p[0]][p[1]] = 0;", 'show("제거");'),
        insert_after("fill();", 'show("채우기");'),
    ]
)
BLIZZARD_CPP = CorrectProgram("blizzard", "blizzard.cpp", [])
BLIZZARD_CPP_TURNS = BLIZZARD_CPP._replace(
    edits=[
        insert_cpp_show("N", 'printf("%2d", board[y][x])'),
        insert_after("change();", 'printf("turn %d\\n", turn); show("");'),
    ]
)
BLIZZARD_CPP_PHASES = BLIZZARD_CPP._replace(
    edits=[
        insert_cpp_show("N", 'printf("%d ", board[y][x])'),
        insert_after("destroy(d, s);\n        moveBalls();", 'show("이동 후");'),
        insert_after("destroy(d, s);", 'show("블리자드 후");'),
        insert_after("moveBalls();\n        }", 'show("폭발 후");'),
        insert_after("change();", 'show("변화 후");'),
    ]
)
BLIZZARD_JAVA = CorrectProgram("blizzard", "blizzard.java", [])
BLIZZARD_JAVA_TURNS = BLIZZARD_JAVA._replace(edits=[insert_after("grow();", DEEP_TO_STRING)])
BLIZZARD_JAVA_PHASES = BLIZZARD_JAVA._replace(
    edits=[
        INSERT_JAVA_SHOW,
        insert_after("dc[d] * i] = 0;", 'show("파괴");'),
        ("// 이동", 'show("이동");'),
        insert_after("while (explode()) {", 'show("폭발");'),
        ("// 다시 이동", 'show("다시 이동");'),
        insert_after("grow();", 'show("변화");'),
    ]
)


def seed_labelled_mistake(program, label, mistake_id, phase, function, *edits):
    return program.seed_fault(f"{label}-{mistake_id}", phase, function, *edits, mistakes=(mistake_id,))


SINGLE_MISTAKES = [
    seed_labelled_mistake(
        RUINS_CPP,
        "cpp-silent",
        "row-before-column",
        "rotate",
        "spin",
        (
            "for (int x = 0; x < 3; x++)\n                for (int y = 0; y < 3; y++)",
            "for (int y = 0; y < 3; y++)\n                for (int x = 0; x < 3; x++)",
        ),
    ),
    seed_labelled_mistake(
        RUINS_CPP_PHASES,
        "cpp-phases",
        "refills-from-the-top",
        "refill",
        "refill",
        ("for (int y = 4; y >= 0; y--)", "for (int y = 0; y < 5; y++)"),
    ),
    seed_labelled_mistake(
        RUINS_JAVA, "java-silent", "anticlockwise", "rotate", "rotate", ("to[r + j][c - i]", "to[r - j][c + i]")
    ),
    seed_labelled_mistake(
        RUINS_JAVA_TURNS,
        "java-turns",
        "only-90-tried",
        "rotate",
        "rotate",
        ("rotate(map, r, c, count)", "rotate(map, r, c, 1)"),
    ),
    seed_labelled_mistake(
        BLIZZARD_CPP, "cpp-silent", "one-wave-only", "explode", None, ("while (explode())", "if (explode())")
    ),
    seed_labelled_mistake(
        BLIZZARD_CPP_TURNS,
        "cpp-turns",
        "old-tail-survives",
        "regroup",
        "change",
        ("next.resize(total);", "if ((int)next.size() > total) next.resize(total);"),
    ),
    seed_labelled_mistake(
        BLIZZARD_JAVA,
        "java-silent",
        "last-run-never-explodes",
        "explode",
        "store",
        ("if (j - i >= 4)", "if (j < list.size() && j - i >= 4)"),
    ),
    seed_labelled_mistake(
        BLIZZARD_JAVA_PHASES,
        "java-phases",
        "pair-reversed",
        "regroup",
        "store",
        (
            "made.add(to - from);\n            made.add(old.get(from));",
            "made.add(old.get(from));\n            made.add(to - from);",
        ),
    ),
]

OTHER_FAULTS = [
    RUINS_CPP_TURNS.seed_fault(
        "cpp-turns-wall-starts-at-one", "refill", "refill", ("int K, M, used;", "int K, M, used = 1;")
    ),
    RUINS_JAVA_PHASES.seed_fault(
        "java-phases-last-column-of-centres-skipped", "rotate", "rotate", ("c <= 3; c++", "c < 3; c++")
    ),
    BLIZZARD_CPP_PHASES.seed_fault(
        "cpp-phases-five-needed", "explode", "explode", ("if (j - i < 4)", "if (j - i <= 4)")
    ),
    BLIZZARD_JAVA_PHASES.seed_fault("java-phases-strike-one-short", "strike", "main", ("i <= s; i++", "i < s; i++")),
]

FAULTS = SINGLE_MISTAKES + OTHER_FAULTS
