/** The site's messages. Text about a puzzle or a program comes from Python. */

export const MESSAGES = {
  headline: { en: "Passes the samples, fails the judge?", ko: "예제는 다 맞는데 왜 틀릴까?" },
  tagline: {
    en: "Paste your Python, C or C++ solution to a Samsung puzzle. Get a small input that breaks it, and see where it goes wrong.",
    ko: "Python, C, C++로 푼 삼성 기출 풀이를 붙여 넣으면 작은 반례를 찾고, 어디서부터 틀리는지 보여 줍니다.",
  },
  privacy: {
    en: "Everything runs in this browser. Your code is sent nowhere.",
    ko: "모두 이 브라우저 안에서 실행됩니다. 코드는 어디로도 전송되지 않습니다.",
  },
  licences: { en: "Licences", ko: "라이선스" },
  puzzle: { en: "Puzzle", ko: "문제" },
  detectPuzzle: { en: "Work it out from my code", ko: "코드를 보고 자동으로 찾기" },
  noNeedToChoose: {
    en: "Just paste your code. Or choose a puzzle to see its rules, its traps and an example.",
    ko: "코드만 붙여 넣어도 됩니다. 문제를 고르면 규칙과 함정, 예시도 볼 수 있습니다.",
  },
  lastTime: { en: "Last time:", ko: "지난번에 보던 문제:" },
  noPuzzle: { en: "Choose the puzzle first.", ko: "먼저 문제를 골라 주세요." },
  findPuzzle: { en: "Find by title, number or year", ko: "제목, 번호, 연도로 찾기" },
  noMatch: { en: "Nothing matches.", ko: "맞는 문제가 없습니다." },
  otherPuzzles: { en: "Other puzzles", ko: "그 밖의 문제" },
  rules: { en: "The rules", ko: "규칙 보기" },
  reconstructedRules: { en: "The rules (reconstructed)", ko: "규칙 보기 (복원한 문제)" },
  reconstructed: {
    en: "These rules come from accepted programs and solvers' notes, not from the statement. Where they differ, trust the statement.",
    ko: "문제 원문이 아니라 정답 코드와 풀이 글을 보고 복원한 규칙입니다. 원문과 다르면 원문이 맞습니다.",
  },
  assumed: { en: "Assumed:", ko: "추정한 조건:" },
  mistakes: { en: "Its traps", ko: "자주 빠지는 함정" },
  mistakeInput: { en: "Replay an input that exposes it", ko: "이 실수가 드러나는 입력 보기" },
  watchExample: { en: "Watch an example", ko: "예시 재생" },
  detailsUnavailable: {
    en: "That could not be loaded. Check the connection and try again.",
    ko: "불러오지 못했습니다. 인터넷 연결을 확인하고 다시 눌러 보세요.",
  },
  unknownPuzzle: {
    en: "There is no puzzle “{name}”. Choose one from the list. For any other, run banrye hunt --reference on your computer.",
    ko: "‘{name}’ 문제는 없습니다. 목록에서 골라 주세요. 목록에 없는 문제는 내 컴퓨터에서 banrye hunt --reference로 검사할 수 있습니다.",
  },
  huntTab: { en: "Test a solution", ko: "풀이 검사" },
  inputTab: { en: "Replay an input", ko: "입력 리플레이" },

  openFile: { en: "Open a file", ko: "파일 열기" },
  fileTooLarge: { en: "That file is larger than 1 MB.", ko: "파일이 1 MB보다 큽니다." },
  notText: {
    en: "That is not a text file (UTF-8, UTF-16 or CP949).",
    ko: "텍스트 파일(UTF-8, UTF-16, CP949)이 아닙니다.",
  },
  copyLink: { en: "Copy a link", ko: "링크 복사" },

  loading: { en: "Loading Python", ko: "Python을 불러오는 중" },
  restarting: { en: "Restarting Python", ko: "Python을 다시 시작하는 중" },
  starting: { en: "Running your program", ko: "풀이를 실행하는 중" },
  playing: { en: "Playing the game", ko: "시뮬레이션하는 중" },
  generating: { en: "Making an input", ko: "입력을 만드는 중" },
  seconds: { en: "{seconds} s", ko: "{seconds}초" },
  stop: { en: "Stop", ko: "중지" },
  stoppedByYou: { en: "Stopped.", ko: "중지했습니다." },
  failed: { en: "banrye could not do that", ko: "작업을 끝내지 못했습니다" },
  tryAgain: {
    en: "This says nothing about your code. Check the connection and try again, in a recent browser.",
    ko: "코드 때문은 아닙니다. 인터넷 연결을 확인하고 최신 브라우저에서 다시 해 보세요.",
  },

  yourCode: { en: "Your code", ko: "내 코드" },
  pasteCode: { en: "Paste your code here, or drop its file.", ko: "코드를 붙여 넣거나 파일을 끌어다 놓으세요." },
  find: { en: "Find a counterexample", ko: "반례 찾기" },
  tryExample: { en: "Try a wrong example", ko: "틀린 예제로 해 보기" },
  backToUserCode: { en: "Back to my code", ko: "내 코드로 돌아가기" },
  restoreCode: { en: "Bring the code from the last puzzle", ko: "방금 보던 문제의 코드 가져오기" },
  versions: { en: "Saved versions", ko: "저장된 코드" },
  example: { en: "The example", ko: "예제" },
  editedExample: { en: "Edited example", ko: "고친 예제" },
  savedEarlier: { en: "saved earlier", ko: "예전에 저장" },
  lines: { en: "lines: {count}", ko: "{count}줄" },
  unsaved: {
    en: "This browser can't save your code. Copy it before you leave.",
    ko: "이 브라우저에는 코드를 저장할 수 없습니다. 나가기 전에 복사해 두세요.",
  },
  misspelt: { en: "A module's name looks misspelt", ko: "모듈 이름에 오타가 있는 것 같습니다" },
  noCode: { en: "Paste your solution first.", ko: "먼저 풀이를 붙여 넣으세요." },
  counterexample: { en: "Counterexample", ko: "반례" },
  foundAt: { en: "case {count}, seed {seed}", ko: "{count}번째 입력, 시드 {seed}" },
  line: { en: "Go to line {line}", ko: "{line}번째 줄로 가기" },
  analyzing: { en: "Looking further", ko: "더 살펴보는 중" },
  applied: { en: "The repair is in your code", ko: "수정안을 적용했습니다" },
  oldCodeKept: {
    en: "Your earlier code is in the menu above the editor.",
    ko: "고치기 전의 코드는 편집기 위의 목록에 남아 있습니다.",
  },
  analysisInterrupted: {
    en: "Python stopped while looking for the cause or a repair. The counterexample still holds.",
    ko: "원인과 수정안을 찾다가 Python이 멈췄습니다. 찾은 반례는 그대로 쓸 수 있습니다.",
  },
  reductionInterrupted: {
    en: "The program had to be stopped in a later run. So this input may not be the smallest, and no cause is given.",
    ko: "반례를 줄이다가 프로그램이 끝나지 않아 멈췄습니다. 더 작은 반례가 있을 수 있고, 원인은 찾지 못했습니다.",
  },
  javaUnsupported: { en: "Java can't run in a browser", ko: "Java는 브라우저에서 실행할 수 없습니다" },
  forJava: { en: "For Java", ko: "Java 풀이는?" },
  unsupported: { en: "This program can't run in a browser", ko: "브라우저에서는 실행할 수 없는 풀이입니다" },
  puzzleInferred: {
    en: "Worked out from your code. If it is another, choose that above.",
    ko: "코드를 보고 알아낸 문제입니다. 아니라면 위에서 골라 주세요.",
  },
  ambiguousPuzzle: { en: "Which puzzle is this for?", ko: "어떤 문제의 풀이인가요?" },
  candidatesIntroduction: { en: "It may be one of these.", ko: "이 중 하나인 것 같습니다." },
  noCandidates: {
    en: "The code doesn't tell. Choose the puzzle, and your code stays.",
    ko: "코드만 보고는 알 수 없었습니다. 문제를 골라 주세요. 코드는 그대로 남습니다.",
  },
  searchList: { en: "Search the list", ko: "목록에서 찾기" },
  stale: { en: "This result is for the code before your edit.", ko: "코드를 고치기 전의 결과입니다." },
  testAgain: { en: "Test again", ko: "다시 검사" },
  confusableSpace: {
    en: "Line {line} has a special space, such as a no-break space. It looks fine, but causes errors on a judge too. Copying from a blog often brings them along.",
    ko: "{line}번째 줄에 눈으로는 구별되지 않는 특수 공백이 있습니다. 블로그에서 복사할 때 자주 섞여 들어오고, 채점기에서도 오류가 납니다.",
  },
  confusablePunctuation: {
    en: "Line {line} has a curly quote or a long dash, which is an error on a judge too. Copying from a blog often brings them along.",
    ko: "{line}번째 줄에 둥근 따옴표나 긴 빼기 기호가 있습니다. 블로그에서 복사할 때 자주 섞여 들어오고, 채점기에서도 오류가 납니다.",
  },
  confusableTitle: { en: "The code has special characters", ko: "코드에 특수 문자가 섞여 있습니다" },
  replaceConfusables: { en: "Replace them all", ko: "모두 바꾸기" },
  replaceAndRetest: { en: "Replace them and test again", ko: "바꾸고 다시 검사" },

  pasteInput: { en: "Paste an input here, or generate one.", ko: "입력을 붙여 넣거나 새로 만드세요." },
  check: { en: "Check and replay", ko: "확인하고 재생" },
  generate: { en: "Generate", ko: "만들기" },
  shape: { en: "Kind to generate", ko: "입력 유형" },
  anyShape: { en: "any small one", ko: "작은 입력 아무거나" },
  noInput: { en: "Paste or generate an input first.", ko: "먼저 입력을 붙여 넣거나 만드세요." },
  legal: { en: "The input is legal", ko: "조건에 맞는 입력입니다" },
  illegal: { en: "The input is not legal", ko: "조건에 맞지 않는 입력입니다" },
  answerAnyway: { en: "The rules would give", ko: "규칙대로 진행한 결과" },
};

/** The editor's title for each detected language. */
export const EDITOR_TITLES = {
  any: { en: "Python, C or C++ solution", ko: "Python, C, C++ 풀이" },
  python: { en: "Python solution", ko: "Python 풀이" },
  cpp: { en: "C or C++ solution", ko: "C, C++ 풀이" },
  java: { en: "Java solution", ko: "Java 풀이" },
};

/** The messages for each reason to stop a run. None of these reasons is a verdict. */
export const STOP_MESSAGES = {
  slow: {
    title: { en: "The program may be slow or endless", ko: "너무 느리거나 끝나지 않는 것 같습니다" },
    detail: {
      en: "It was still running after {seconds} s on this input. If the input is small, look for a loop that never ends.",
      ko: "이 입력에서 {seconds}초가 지나도 끝나지 않았습니다. 입력이 작다면 끝나지 않는 반복문을 찾아보세요.",
    },
  },
  memory: {
    title: { en: "The program ran out of memory", ko: "메모리가 부족합니다" },
    detail: {
      en: "On this input it wanted more than the browser could give. Look for a list or a recursion that keeps growing.",
      ko: "이 입력에서 브라우저가 줄 수 있는 메모리를 다 썼습니다. 끝없이 커지는 리스트나 재귀가 없는지 보세요.",
    },
  },
  stack: {
    title: { en: "The recursion is too deep for a browser", ko: "브라우저에서 실행하기에는 재귀가 너무 깊습니다" },
    detail: {
      en: "On this input a recursion may never end. Or it may only be deep: a judge has a larger stack than a browser.",
      ko: "이 입력에서 재귀가 끝나지 않는지 확인해 보세요. 끝나는 재귀라면 스택이 더 큰 채점기에서는 문제없을 수 있습니다.",
    },
  },
  crash: {
    title: { en: "Python stopped in the browser", ko: "브라우저의 Python이 멈췄습니다" },
    detail: {
      en: "That may be no fault of the program's. This was the last input that it got.",
      ko: "코드 때문이 아닐 수도 있습니다. 마지막으로 실행한 입력입니다.",
    },
  },
};

export const HUNT_POINTS = [
  [
    { en: "A small input that breaks it", ko: "손으로 따라갈 만큼 작은 반례" },
    {
      en: "Your code runs on tricky inputs, and one that fails is made small.",
      ko: "까다롭게 만든 입력들로 실행해 보고, 틀리는 입력을 작게 줄입니다.",
    },
  ],
  [
    { en: "The step where it goes wrong", ko: "처음 틀리는 단계" },
    {
      en: "The right game and yours play side by side. The line is marked too, when we can tell which.",
      ko: "정답과 내 풀이를 나란히 재생하고, 알아낼 수 있으면 그 줄도 표시합니다.",
    },
  ],
  [
    { en: "The cause, if you want it", ko: "원인은 보고 싶을 때만" },
    {
      en: "A well-known mistake is named, and a small repair is tested. Both stay folded until you ask.",
      ko: "어떤 실수인지, 어떻게 고치면 되는지 알려 줍니다. 펼치기 전에는 보이지 않습니다.",
    },
  ],
];

export const INPUT_POINTS = [
  [
    { en: "Is it legal?", ko: "조건에 맞는 입력일까?" },
    { en: "Every bound and guarantee is checked.", ko: "문제의 범위와 보장 조건을 모두 확인합니다." },
  ],
  [
    { en: "The answer, step by step", ko: "정답과 그 과정" },
    {
      en: "Compare each board with your own, whichever language you write in.",
      ko: "어떤 언어로 풀었든 단계마다 내 격자와 비교해 볼 수 있습니다.",
    },
  ],
  [
    { en: "A link to share", ko: "링크로 공유" },
    { en: "It holds the puzzle and the input, and nothing else.", ko: "링크에는 문제와 입력만 담깁니다." },
  ],
];
