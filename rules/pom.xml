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

  <artifactId>bitloom-rules</artifactId>
  <name>bitloom-rules</name>
  <description>The rewrite-rule language: parser, Java generator and prover.</description>

  <properties>
    <bitloom.unpublished>true</bitloom.unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bitloom</groupId>
      <artifactId>bitloom-ir</artifactId>
    </dependency>
    <!-- Only the prover needs it, so a build that runs no test never loads it. -->
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
