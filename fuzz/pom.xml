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

  <artifactId>bitloom-fuzz</artifactId>
  <name>bitloom-fuzz</name>
  <description>Module generator, mutator, reducer, interpreter and refinement check.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom</artifactId>
    </dependency>
    <!-- Only proofs need it, and it brings Z3. -->
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-prove</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
