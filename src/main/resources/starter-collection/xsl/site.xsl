<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen"
                exclude-result-prefixes="#all" expand-text="yes">

  <xsl:output method="html" html-version="5" encoding="UTF-8" indent="no"/>

  <!-- Platen supplies the global parameters that a stylesheet declares. -->
  <xsl:param name="site"/>
  <xsl:param name="navigation"/>
  <xsl:param name="lang"/>
  <xsl:param name="path"/>
  <xsl:param name="q"/>

  <!-- Markup that no template matches is copied unchanged. -->
  <xsl:mode on-no-match="shallow-copy"/>

  <xsl:template match="/">
    <html lang="{$lang}">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <title>{p:title()} · {$site/site/@name}</title>
        <link rel="stylesheet" href="{p:url('/style.css')}"/>
        <link rel="stylesheet" href="{p:url('/collection.css')}"/>
        <link rel="alternate" type="application/atom+xml" href="{p:url('/feed.xml')}"/>
        <link rel="icon" href="{p:url('/icon.svg')}"/>
      </head>
      <body>
        <header>
          <a class="name" href="{p:url('/')}">{$site/site/@name}</a>
          <nav>
            <xsl:for-each select="$navigation//module">
              <a href="{@href}">
                <xsl:if test="@current">
                  <xsl:attribute name="aria-current">page</xsl:attribute>
                </xsl:if>
                <xsl:value-of select="@label"/>
              </a>
            </xsl:for-each>
            <xsl:for-each select="tokenize($site/site/@languages)[. != $lang]">
              <a href="{p:url($path, .)}" hreflang="{.}">{upper-case(.)}</a>
            </xsl:for-each>
          </nav>
          <form action="{p:url('/search')}" role="search">
            <input type="search" name="q" value="{$q}" aria-label="{p:string('search')}"/>
            <button>{p:string('search')}</button>
          </form>
        </header>
        <main>
          <xsl:apply-templates select="*"/>
        </main>
        <footer>{p:string('footer')} <a href="{p:url('/feed.xml')}">{p:string('feed')}</a></footer>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="/page">
    <xsl:apply-templates select="content/node()"/>
  </xsl:template>

  <!-- p:url() adds the current language prefix to a root-relative link. -->
  <xsl:template match="@href | @src">
    <xsl:attribute name="{name()}" select="p:url(.)"/>
  </xsl:template>
</xsl:stylesheet>
