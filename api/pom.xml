<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bitloom</groupId>
    <artifactId>bitloom-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bitloom</artifactId>
  <name>bitloom</name>
  <description>Reads, verifies, optimizes, converts and writes LLVM bitcode and text.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-bitcode</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-ir</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-passes</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-parser</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-verify</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-link</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-buffer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
