// Command empty does nothing. It is the floor under any Go process.
package main

func main() {}
