/** The messages of local-setup.js. */

export const LOCAL_MESSAGES = {
  onYourComputer: { en: "Test it on your computer", ko: "내 컴퓨터에서 검사하기" },
  system: { en: "Your system", ko: "운영체제" },
  install: {
    python: {
      en: "Install Python 3.15 or later, unless you have it.",
      ko: "Python 3.15 이상이 없다면 설치하세요.",
    },
    cpp: {
      en: "Install Python 3.15 or later, unless you have it. You also need g++ or clang++.",
      ko: "Python 3.15 이상이 없다면 설치하세요. g++나 clang++도 있어야 합니다.",
    },
    java: {
      en: "Install Python 3.15 or later and a JDK, unless you have them. Eclipse's or IntelliJ's JDK will do.",
      ko: "Python 3.15 이상과 JDK 중 없는 것을 설치하세요. Eclipse나 IntelliJ에서 쓰던 JDK가 있으면 그걸 씁니다.",
    },
  },
  installer: {
    Windows: { en: "In the Command Prompt:", ko: "명령 프롬프트(cmd)에서:" },
    macOS: { en: "In Terminal, with Homebrew:", ko: "Homebrew가 있다면 터미널에서:" },
    Linux: { en: "On Ubuntu LTS, with the deadsnakes PPA:", ko: "Ubuntu LTS에서(deadsnakes PPA 사용):" },
  },
  unzip: {
    en: "Download banrye and unzip it. Put your code in that folder, beside start.py, as {file}.",
    ko: "banrye를 내려받아 압축을 풀고, start.py가 있는 폴더에 내 코드를 {file} 파일로 넣으세요.",
  },
  download: { en: "Download banrye", ko: "banrye 내려받기" },
  saveCode: { en: "Save my code as {file}", ko: "내 코드 저장 ({file})" },
  run: {
    Windows: {
      en: "In that folder, type cmd in Explorer's address bar and press Enter. Then run this. If py is not found, write python.",
      ko: "그 폴더의 탐색기 주소 창에 cmd를 입력해 창을 열고 실행하세요. py를 찾을 수 없다고 나오면 python으로 바꾸세요.",
    },
    macOS: {
      en: "In Terminal, type cd and a space, drag that folder in and press Return. Then run this.",
      ko: "터미널에 cd와 공백을 입력하고 그 폴더를 끌어다 놓은 뒤 Return을 누르세요. 그다음 아래 명령을 실행하세요.",
    },
    Linux: { en: "Open a terminal in that folder, and run this.", ko: "그 폴더에서 터미널을 열고 실행하세요." },
  },
  firstRun: {
    en: "The first run needs the internet, to install a few packages into that folder.",
    ko: "처음 한 번은 필요한 패키지를 그 폴더에 설치하므로 인터넷이 연결돼 있어야 합니다.",
  },
  noPuzzle: {
    en: "If it can't tell the puzzle, add the puzzle's number or title to the command.",
    ko: "어떤 문제인지 모르겠다고 나오면 명령 끝에 문제 번호나 제목을 붙이세요.",
  },
  noCompiler: {
    en: "If you have only Visual Studio, run this first:",
    ko: "Visual Studio만 있다면 이 명령부터 실행하세요.",
  },
  copy: { en: "Copy", ko: "복사" },
  copyCommand: { en: "Copy the command", ko: "명령 복사" },
};
