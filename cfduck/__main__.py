from cfduck.cli import main

main()
