from palmares.cli.main import main

main()
