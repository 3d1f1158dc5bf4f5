<record>
  <field name="recipe_id" references="recipe" required="true"/>
  <field name="email" required="true"/>
  <field name="token" length="32" required="true" unique="true"/>
  <field name="used" type="timestamp"/>
</record>
